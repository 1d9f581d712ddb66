import java.io.File;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Takes Kilim's jar, Weft's jar and class names, and prints what source code can use in the first but not the second.
 */
public final class Missing {
    public static void main(String[] args) throws Exception {
        ClassLoader kilim = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null);
        ClassLoader weft = new URLClassLoader(new URL[] {new File(args[1]).toURI().toURL()}, null);
        for (String name : Arrays.asList(args).subList(2, args.length)) {
            Set<String> missing = describe(Class.forName("kilim." + name, false, kilim), false);
            missing.removeAll(describe(Class.forName("kilim." + name, false, weft), true));
            missing.forEach(
                    member -> System.out.println(name + " " + member.replaceAll("java\\.lang\\.|kilim\\.", "")));
        }
    }

    private static Set<String> describe(Class<?> type, boolean inherited) {
        Set<String> surface = new TreeSet<>();
        List<Member> members = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        for (Class<?> owner = type; owner != null; owner = inherited ? owner.getSuperclass() : null) {
            members.addAll(Arrays.asList(owner.getDeclaredFields()));
            members.addAll(Arrays.asList(owner.getDeclaredMethods()));
            Arrays.stream(owner.getInterfaces()).forEach(face -> surface.add("implements " + face.getName()));
        }
        for (Member member : members) {
            int modifiers = member.getModifiers();
            if ((modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 && !member.getName().startsWith("$")) {
                String text = (Modifier.isStatic(modifiers) ? "static " : "") + describe(member);
                surface.add((Modifier.isPublic(modifiers) ? "" : "protected ") + text);
            }
        }
        return surface;
    }

    private static String describe(Member member) {
        if (member instanceof Field) {
            return ((Field) member).getType().getSimpleName() + " " + member.getName();
        }
        Executable method = (Executable) member;
        String result = member instanceof Method ? ((Method) member).getReturnType().getSimpleName() : "new";
        return result + " " + method.getName() + names(method.getParameterTypes()) + " throws "
                + names(method.getExceptionTypes());
    }

    private static String names(Class<?>[] types) {
        return Arrays.toString(Arrays.stream(types).map(Class::getSimpleName).toArray());
    }
}
