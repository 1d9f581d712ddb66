; Methods that differ only in their return type, of which one is pausable.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    aload_0
    invokevirtual ReturnTypeOverloads/value()I
    i2l
    invokestatic probe/Program/log(J)V
    aload_0
    invokevirtual ReturnTypeOverloads/value()J
    invokestatic probe/Program/log(J)V
    aload_0
    invokespecial ReturnTypeOverloads/value()I
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method

.method value()I
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_1
    invokestatic probe/Program/p(I)I
    ireturn
.end method

    .method value()J
    .limit stack 2
    .limit locals 1
    ldc2_w 2
    lreturn
.end method
